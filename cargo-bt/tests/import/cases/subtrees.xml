<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Sequence>
      <Plan goal="{goal}" cost="{=}"/>
      <SubTree ID="Go" target="{goal}" speed="0.5" laps="2" result="{first}"/>
      <SubTree ID="Go" name="again" target="dock" result="{second}" _onSuccess="trips := cost"/>
      <SubTree ID="Shared" _autoremap="true" goal="{first}" _skipIf="cost == 3"/>
      <SubTree ID="Tally" total="5" cost="{=}"/>
      <SubTree ID="Tally" total="7" cost="{@trips}" _while="cost != 2"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Go">
    <Repeat num_cycles="{laps}">
      <Sequence>
        <Drive to="{target}" speed="{speed}" note="{note}"/>
        <SubTree ID="Report" out="{result}" note="{note}"/>
      </Sequence>
    </Repeat>
  </BehaviorTree>
  <BehaviorTree ID="Report">
    <Sequence><Plan goal="{out}" cost="{@last_cost}"/><Log message="{note}"/></Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Shared">
    <Sequence><Drive to="{goal}" note="{_private}"/><Drive to="{second}" note="{public}"/></Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Tally">
    <Sequence><Script code="total += cost"/><Log message="{total}"/></Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Plan">
      <output_port name="goal" type="std::string"/>
      <output_port name="cost" type="unsigned int"/>
    </Action>
    <Action ID="Drive">
      <input_port name="to" type="std::string"/>
      <input_port name="speed" type="double" default="1.5"/>
      <inout_port name="note" type="std::string"/>
    </Action>
    <Action ID="Log"><input_port name="message" type="BT::Any"/></Action>
    <SubTree ID="Go">
      <input_port name="speed" default="2.0"/>
      <input_port name="laps" default="1"/>
    </SubTree>
  </TreeNodesModel>
</root>
