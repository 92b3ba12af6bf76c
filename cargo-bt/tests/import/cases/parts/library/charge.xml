<root BTCPP_format="4">
  <BehaviorTree ID="Charge"><Dock level="{level}" timeout="250"/></BehaviorTree>
</root>
