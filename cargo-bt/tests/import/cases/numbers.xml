<root BTCPP_format="4">
  <BehaviorTree ID="Large">
    <Sequence>
      <Script code="near := 9007199254740990; large := 9007199254740993; real := 0.5; id := large"/>
      <Take whole="{id}" real="{large}"/>
      <Script code="near += n; line := 'n' .. near .. ' ' .. large"/>
      <Switch6 variable="{n}" case_1="0" case_2="1" case_3="2">
        <Script code="rounded := (near * 2) | 1; line := 'r' .. rounded"/>
        <Script code="is_large := (p ? large : 0.5) &gt; 0"/>
        <Script code="real = p ? large : near"/>
        <A/><A/><A/>
        <Script code="flipped := ~(p ? 1e19 : 2.5); near += 1"/>
      </Switch6>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="WholeOrReal">
    <Sequence>
      <ScriptCondition code="p ? n : n + 1"/>
      <Script code="done := 0" _skipIf="p"/>
      <Script code="done := n &gt; 1"/>
      <ScriptCondition code="done"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Take"><input_port name="whole" type="uint64_t"/><input_port name="real" type="double"/></Action>
  </TreeNodesModel>
</root>
