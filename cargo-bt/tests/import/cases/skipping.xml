<root BTCPP_format="4">
  <BehaviorTree ID="AllSkipped">
    <Fallback>
      <Sequence><A _skipIf="p"/><B _skipIf="q"/></Sequence>
      <ReactiveSequence><C _while="p"/><D _while="r"/></ReactiveSequence>
      <Inverter><ReactiveFallback><A _skipIf="q"/><B _skipIf="r"/></ReactiveFallback></Inverter>
      <ForceSuccess><SubTree ID="Optional" _autoremap="true"/></ForceSuccess>
      <E/>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Optional"><C _skipIf="q"/></BehaviorTree>
  <BehaviorTree ID="SkippedInLoops">
    <Sequence>
      <Repeat num_cycles="3"><A _skipIf="p"/></Repeat>
      <RetryUntilSuccessful num_attempts="2"><B _skipIf="q"/></RetryUntilSuccessful>
      <Fallback>
        <RetryUntilSuccessful num_attempts="3"><C _while="r"/></RetryUntilSuccessful>
        <Repeat num_cycles="-1"><D _skipIf="q"/></Repeat>
        <KeepRunningUntilFailure><E _while="p"/></KeepRunningUntilFailure>
      </Fallback>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="SkippedBranches">
    <Sequence>
      <AsyncSequence><A _skipIf="p"/><B _while="q"/><C/></AsyncSequence>
      <Parallel success_count="2"><A _skipIf="r"/><B _while="p"/><C/></Parallel>
      <IfThenElse><ScriptCondition code="p"/><D _skipIf="q"/><E _skipIf="r"/></IfThenElse>
      <Fallback>
        <Switch2 variable="{gear}" case_1="1" case_2="2"><A _skipIf="p"/><B/><C _while="q"/></Switch2>
        <ForceFailure><Delay delay_msec="10"><D _skipIf="r"/></Delay></ForceFailure>
        <TryCatch><A _skipIf="p"/><B/><E _skipIf="q"/></TryCatch>
      </Fallback>
    </Sequence>
  </BehaviorTree>
</root>
