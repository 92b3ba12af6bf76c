<root BTCPP_format="4">
  <BehaviorTree ID="Before">
    <Sequence>
      <A _skipIf="p"/>
      <B _successIf="q" _failureIf="p &amp;&amp; q" _skipIf="!r"/>
      <Fallback><C _skipIf="q"/><D _while="r"/><E/></Fallback>
      <Sequence _while="!p"><A/><B/></Sequence>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="After">
    <ReactiveSequence>
      <ScriptCondition code="p || q"/>
      <Sequence _onHalted="halts += 1">
        <A _onSuccess="wins += 1" _onFailure="losses += 1" _post="runs += 1" _onHalted="halts *= 2"/>
        <B _onSuccess="wins += 10" _successIf="r" _skipIf="q"/>
        <ForceSuccess><C _onFailure="losses += 10" _failureIf="r" _while="p"/></ForceSuccess>
        <Sequence _post="runs += 10"><D _skipIf="p"/><E _skipIf="r"/></Sequence>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>
  <BehaviorTree ID="Gates">
    <Sequence>
      <Precondition if="p" else="SUCCESS"><A/></Precondition>
      <Precondition if="q" else="RUNNING"><Script code="runs += 1" _onHalted="halts = 0"/></Precondition>
      <Fallback>
        <Precondition if="r" else="SKIPPED"><B/></Precondition>
        <Precondition if="runs &gt; 1"><C/></Precondition>
      </Fallback>
    </Sequence>
  </BehaviorTree>
</root>
