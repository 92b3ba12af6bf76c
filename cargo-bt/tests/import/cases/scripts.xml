<root BTCPP_format="4">
  <BehaviorTree ID="Numbers">
    <Sequence>
      <Script code="sum := n + m * 2 - -1; half := (n + 4) / 2; scaled := x * 1.5e1 - n"/>
      <Script code="bits := (n | 0x10) &amp; ~m ^ 1; n += 1; x /= 2; m -= n - 1 both := n &gt; 1 &amp;&amp; !on"/>
      <Script code="inside := 0 &lt; n &lt;= 3; near := x + 0.00000001 == x; far := x != 0.5; negative := -(x + n)"/>
      <Script code="pick := on ? n * 1 : x &gt; 1 ? 0.5 : -2; first := second := n * 2; votes := on + on"/>
      <Script code="on ? (n := 0) : (m := 1); either := on || (m := m + 1) > 0; whole := 7 / 2"/>
      <Script code="is_red := colour == RED; colour = n > 1 ? RED : GREEN"/>
      <Switch2 variable="{colour}" case_1="RED" case_2="GREEN"><A/><B/><C/></Switch2>
      <ScriptCondition code="n := n + 1; x"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Texts">
    <Sequence>
      <Script code="greeting := 'hello {' + who + '}'; tag := 'n' .. count .. '/' .. (count + 1) .. ' x' .. x"/>
      <Script code="is_ann := who == 'ann'; is_early := who &lt; 'bob'; same := who == greeting"/>
      <Script code="title := is_ann ? 'dr' : who; title += '!'; is_two := count == '2'; count += 0"/>
      <SetBlackboard output_key="copy" value="{title}"/>
      <SetBlackboard output_key="plain" value="as written"/>
      <Script code="word := title"/>
      <Say text="{copy}" also="{word}"/>
      <UnsetBlackboard key="word"/>
      <Say text="{word}" also="literal"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Seed">
    <Script code="n := 1; m := 2; count := 3; on := true"/>
  </BehaviorTree>
</root>
