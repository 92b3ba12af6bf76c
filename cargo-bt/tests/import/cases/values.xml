<root BTCPP_format="4">
  <BehaviorTree ID="Limit">
    <Sequence><Read volts="{volts}"/><SubTree ID="Guard" volts="{volts}"/></Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Guard"><ScriptCondition code="volts &lt; MAX_VOLTS"/></BehaviorTree>
  <BehaviorTree ID="Unset">
    <Fallback>
      <Sequence><Read volts="{reading}"/><A/></Sequence>
      <ScriptCondition code="armed || reading &gt; 1"/>
      <Script code="total = 1"/>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Floats">
    <Sequence>
      <Script code="speed := 0.3; hits := 0; rate := hits / hits"/>
      <Drive speed="{speed}"/>
      <IsSlow speed="{speed}"/>
      <ScriptCondition code="speed &lt;= 0.3 &amp;&amp; rate &lt; 0.5 &amp;&amp; rate &gt; 0.5 &amp;&amp; rate != rate"/>
      <Drive range="2.5m" laps="2.9"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Counts">
    <Sequence>
      <RunOnce><Script code="left := 2; twice := 2 * 2"/></RunOnce>
      <Script code="left -= 1; line := 'left ' .. left .. ' of ' .. twice .. ' ' .. true"/>
      <Drive laps="{left}"/>
      <Say text="{twice}"/>
      <ScriptCondition code="left"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Literals">
    <Sequence>
      <SetBlackboard output_key="a" value="10"/>
      <SetBlackboard output_key="b" value="9"/>
      <Script code="c := a + b; is_more := a &gt; 9"/>
      <Say text="{c}"/>
      <SetBlackboard output_key="mode" value="true"/>
      <Switch3 variable="{mode}" case_1="1" case_3="true"><A/><B/><C/><D/></Switch3>
      <ScriptCondition code="a &gt; b"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Copies">
    <Sequence>
      <ForceSuccess><Look at="{target}" _skipIf="blind"/></ForceSuccess>
      <SetBlackboard output_key="last" value="{target}"/>
      <Script code="goal := 'dock'; target := 1"/>
      <SubTree ID="Tidy" g="{goal}"/>
      <Say text="{goal}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Tidy"><UnsetBlackboard key="g"/></BehaviorTree>
  <BehaviorTree ID="Arguments">
    <Sequence>
      <Repeat num_cycles="2"><SubTree ID="Tour" stops="1.5;2.5"/></Repeat>
      <Repeat num_cycles="2"><SubTree ID="Tour"/></Repeat>
      <SubTree ID="Paint" colour="RED" pin="007"/>
      <SubTree ID="Paint" colour="GREEN" pin="1.10"/>
      <Plan stops="{route}"/>
      <Repeat num_cycles="2"><SubTree ID="Tour" stops="{route}"/></Repeat>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Tour"><LoopDouble queue="{stops}" value="{at}"><Drive range="{at}"/></LoopDouble></BehaviorTree>
  <BehaviorTree ID="Paint"><Enter pin="{pin}" _skipIf="colour != RED"/></BehaviorTree>
  <BehaviorTree ID="Deep">
    <Script code="n := 1; deep := (n+(n+(n+(n+(n+(n+(n+(n+(n+(n+(n+(n+n)))))))))))); pick := n == 0 ? 0 : n == 2 ? 2 : n == 1 ? 7 : 0"/>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Read"><output_port name="volts" type="double"/></Action>
    <Action ID="Look"><output_port name="at" type="int"/></Action>
    <Action ID="Plan"><output_port name="stops" type="std::vector&lt;double&gt;"/></Action>
    <Action ID="Say"><input_port name="text" type="std::string"/></Action>
    <Condition ID="IsSlow"><input_port name="speed" type="float"/></Condition>
    <Action ID="Drive">
      <input_port name="speed" type="float"/>
      <input_port name="range" type="double" default="inf"/>
      <input_port name="laps" type="unsigned int"/>
    </Action>
    <SubTree ID="Tour"><input_port name="stops" default="3;4"/></SubTree>
  </TreeNodesModel>
</root>
