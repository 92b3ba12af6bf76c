<root BTCPP_format="4">
  <BehaviorTree ID="Turn"><Spin degrees="{angle}"/></BehaviorTree>
</root>
