<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="tries := 0; most := 2 * 2"/>
      <Drive to="1;2" _onFailure="tries += 1" _skipIf="tries &gt; most"/>
      <Drive to="{goal}"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Drive">
      <input_port name="to" type="Point"/>
      <input_port name="speed" type="double" default="0.5"/>
    </Action>
  </TreeNodesModel>
</root>
