<root BTCPP_format="4">
  <BehaviorTree ID="Main"><ScriptCondition code="volts &lt; MAX_VOLTS"/></BehaviorTree>
</root>
