<root main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <SequenceStar>
      <SetBlackboard output_key="goal" value="dock"/>
      <SubTree ID="Go" target="goal" result="outcome"/>
      <SubTree ID="Shared" __shared_blackboard="true"/>
      <SubTreePlus ID="Go" target="home" __autoremap="true"/>
      <SubTree ID="Plain"/>
      <Parallel success_threshold="1" failure_threshold="2">
        <RetryUntilSuccessful num_attempts="2"><Action ID="A"/></RetryUntilSuccessful>
        <BlackboardCheckInt value_A="${floor}" value_B="1" return_on_mismatch="FAILURE"><B/></BlackboardCheckInt>
      </Parallel>
    </SequenceStar>
  </BehaviorTree>
  <BehaviorTree ID="Loops">
    <Fallback>
      <Repeat num_cycles="3"><SequenceStar><A/><Delay delay_msec="1000"><B/></Delay><C/></SequenceStar></Repeat>
      <Parallel success_threshold="2" failure_threshold="2"><A/><B/><C/></Parallel>
      <RetryUntilSuccessful num_attempts="{tries}"><SequenceStar><A/><B/></SequenceStar></RetryUntilSuccessful>
      <Switch2 variable="{gear}" case_1="1" case_2="fast"><A/><B/><C/></Switch2>
      <Sequence><SetBlackboard output_key="copy" value="{shared}"/><Drive to="{copy}"/></Sequence>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="HaltedTimeout">
    <ReactiveSequence><Condition ID="Ready"/><Timeout msec="1000"><KeepRunningUntilFailure><A/></KeepRunningUntilFailure></Timeout></ReactiveSequence>
  </BehaviorTree>
  <BehaviorTree ID="Go"><Drive to="{target}" result="{result}"/></BehaviorTree>
  <BehaviorTree ID="Shared"><Drive to="{goal}" result="{shared}"/></BehaviorTree>
  <BehaviorTree ID="Plain"><B/></BehaviorTree>
</root>
