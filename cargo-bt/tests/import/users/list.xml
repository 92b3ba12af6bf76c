<root BTCPP_format="4">
  <BehaviorTree ID="Main"><MoveJ joints="0.1;0.2;0.3"/></BehaviorTree>
  <BehaviorTree ID="Slow">
    <Timeout msec="10">
      <TryCatch catch_on_halt="true"><Sleep msec="99"/><Sleep msec="20"/></TryCatch>
    </Timeout>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="MoveJ"><input_port name="joints" type="std::vector&lt;double&gt;"/></Action>
  </TreeNodesModel>
  <BehaviorTree ID="Updated"><WasEntryUpdated entry="order" _onSuccess="twice := order * 2"/></BehaviorTree>
</root>
