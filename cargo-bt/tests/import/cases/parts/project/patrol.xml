<root BTCPP_format="4">
  <include path="moves/turn.xml"/>
  <BehaviorTree ID="Patrol">
    <Sequence>
      <Scan/>
      <SubTree ID="Turn" angle="90"/>
      <SubTree ID="Charge" _autoremap="true" _skipIf="found && !low"/>
    </Sequence>
  </BehaviorTree>
</root>
<BehaviorTree ID="Patrol"><AlwaysFailure/></BehaviorTree>
