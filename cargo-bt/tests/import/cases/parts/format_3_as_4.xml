<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <SequenceWithMemory>
      <SetBlackboard output_key="goal" value="dock"/>
      <SubTree ID="Go" target="{goal}" result="{outcome}"/>
      <SubTree ID="Shared" _autoremap="true"/>
      <SubTree ID="Go" target="home" _autoremap="true"/>
      <SubTree ID="Plain"/>
      <Parallel success_count="1" failure_count="2">
        <RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>
        <ReactiveSequence><ScriptCondition code="floor == 1"/><B/></ReactiveSequence>
      </Parallel>
    </SequenceWithMemory>
  </BehaviorTree>
  <BehaviorTree ID="Go"><Drive to="{target}" result="{result}"/></BehaviorTree>
  <BehaviorTree ID="Shared"><Drive to="{goal}" result="{shared}"/></BehaviorTree>
  <BehaviorTree ID="Plain"><B/></BehaviorTree>
</root>
