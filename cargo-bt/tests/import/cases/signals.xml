<root BTCPP_format="4">
  <BehaviorTree ID="Parallels">
    <ParallelAll>
      <Parallel><A _skipIf="p"/><B/></Parallel>
      <Parallel success_count="1"><A _while="q" _successIf="r"/><Inverter _skipIf="r"><C _skipIf="p"/></Inverter></Parallel>
      <IfThenElse><Ready/><D _skipIf="p"/><ReactiveFallback><E _while="q"/><F _skipIf="r"/></ReactiveFallback></IfThenElse>
    </ParallelAll>
  </BehaviorTree>
  <BehaviorTree ID="Memories">
    <SequenceWithMemory>
      <RunOnce><A _skipIf="p"/></RunOnce>
      <Precondition if="q" else="SKIPPED"><B _while="r"/></Precondition>
      <Fallback><ForceSuccess _post="runs += 1"><RunOnce><C/></RunOnce></ForceSuccess><D/></Fallback>
      <Delay delay_msec="0"><Delay delay_msec="{pause}"><E/></Delay></Delay>
      <KeepRunningUntilFailure><Repeat num_cycles="3"><F _skipIf="p"/></Repeat></KeepRunningUntilFailure>
    </SequenceWithMemory>
  </BehaviorTree>
  <BehaviorTree ID="UnderOwnNodes">
    <Fallback>
      <Wrap><A _skipIf="p"/></Wrap>
      <Mine><B _while="q"/><C _skipIf="r"/></Mine>
      <IfThenElse><Ready _skipIf="p &amp;&amp; q &amp;&amp; r"/><D/><E/></IfThenElse>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="SkippedChoice">
    <WhileDoElse><Inverter><Ready _skipIf="p &amp;&amp; q"/></Inverter><Sleep msec="9000"/><Wrap><Sleep msec="9000"/></Wrap></WhileDoElse>
  </BehaviorTree>
  <TreeNodesModel><Condition ID="Ready"/></TreeNodesModel>
</root>
