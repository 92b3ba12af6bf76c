<root BTCPP_format="4">
  <BehaviorTree ID="Counts">
    <ParallelAll>
      <Repeat num_cycles="3"><A/></Repeat>
      <RetryUntilSuccessful num_attempts="2"><Inverter><B/></Inverter></RetryUntilSuccessful>
      <Repeat num_cycles="0"><A/></Repeat>
      <RetryUntilSuccessful num_attempts="-1"><C/></RetryUntilSuccessful>
      <Decorator ID="Repeat" num_cycles="{laps}"><D/></Decorator>
      <ForceSuccess><KeepRunningUntilFailure><E/></KeepRunningUntilFailure></ForceSuccess>
    </ParallelAll>
  </BehaviorTree>
  <BehaviorTree ID="Times">
    <Sequence>
      <ForceSuccess><Timeout msec="15"><A/></Timeout></ForceSuccess>
      <Timeout msec="0"><Delay delay_msec="10"><B/></Delay></Timeout>
      <Sleep msec="0"/>
      <Sleep msec="{pause}"/>
      <ForceFailure><Timeout msec="{patience}"><Repeat num_cycles="-1"><C/></Repeat></Timeout></ForceFailure>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Onces">
    <Sequence>
      <RunOnce><A/></RunOnce>
      <Fallback><RunOnce><B/></RunOnce><C/></Fallback>
      <ForceSuccess><RunOnce then_skip="false"><D/></RunOnce></ForceSuccess>
      <RunOnce><E _skipIf="late"/></RunOnce>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Loops">
    <Sequence>
      <ForceSuccess><LoopInt queue="{stops}" value="{stop}" if_empty="FAILURE"><Visit stop="{stop}"/></LoopInt></ForceSuccess>
      <LoopString queue="left;right" value="{side}"><Look side="{side}"/></LoopString>
      <Fallback><LoopDouble queue="0.5;2" value="{speed}" if_empty="SKIPPED"><A/></LoopDouble><B/></Fallback>
      <LoopBool queue="true;false"><C/></LoopBool>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Updates">
    <Parallel success_count="2">
      <KeepRunningUntilFailure><Sense reading="{reading}"/></KeepRunningUntilFailure>
      <KeepRunningUntilFailure>
        <Sequence>
          <SkipUnlessUpdated entry="reading"><A/></SkipUnlessUpdated>
          <Fallback><WasEntryUpdated entry="{reading}"/><Script code="reading := 7"/></Fallback>
          <WaitValueUpdate entry="{reading}"><B/></WaitValueUpdate>
        </Sequence>
      </KeepRunningUntilFailure>
    </Parallel>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Visit"><input_port name="stop" type="int"/></Action>
    <Action ID="Sense"><output_port name="reading" type="int"/></Action>
  </TreeNodesModel>
</root>
