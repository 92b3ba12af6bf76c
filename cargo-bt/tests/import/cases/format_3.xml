<root main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <SequenceStar>
      <SetBlackboard output_key="goal" value="dock"/>
      <SubTree ID="Go" target="goal" result="outcome"/>
      <SubTree ID="Shared" __shared_blackboard="true"/>
      <SubTreePlus ID="Go" target="home" __autoremap="true"/>
      <Plain/>
      <Parallel success_threshold="1" failure_threshold="2">
        <RetryUntilSuccesful num_attempts="2"><Action ID="A"/></RetryUntilSuccesful>
        <BlackboardCheckInt value_A="${floor}" value_B="1" return_on_mismatch="FAILURE"><B/></BlackboardCheckInt>
      </Parallel>
    </SequenceStar>
  </BehaviorTree>
  <BehaviorTree ID="Go"><Drive to="{target}" result="{result}"/></BehaviorTree>
  <BehaviorTree ID="Shared"><Drive to="{goal}" result="{shared}"/></BehaviorTree>
  <BehaviorTree ID="Plain"><B/></BehaviorTree>
</root>
