<root BTCPP_format="4">
  <BehaviorTree ID="Series">
    <Fallback>
      <Sequence><A/><B/></Sequence>
      <ReactiveSequence><Ready/><A/><B/></ReactiveSequence>
      <ReactiveFallback><Ready/><C/></ReactiveFallback>
      <AsyncSequence><A/><AsyncFallback><B/><C/></AsyncFallback></AsyncSequence>
      <SequenceWithMemory><A/><B/><C/></SequenceWithMemory>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Parallels">
    <ParallelAll max_failures="-2">
      <Parallel><A/><B/></Parallel>
      <Parallel success_count="2"><A/><B/><C/></Parallel>
      <Parallel success_count="-2" failure_count="-1"><A/><B/><C/></Parallel>
      <ParallelAll><B/><C/></ParallelAll>
    </ParallelAll>
  </BehaviorTree>
  <BehaviorTree ID="Choices">
    <TryCatch>
      <IfThenElse><A/><B/><C/></IfThenElse>
      <WhileDoElse><Ready/><A/><B/></WhileDoElse>
      <IfThenElse><Ready/><C/></IfThenElse>
      <B/>
    </TryCatch>
  </BehaviorTree>
  <BehaviorTree ID="Switches">
    <ParallelAll>
      <Switch2 variable="{mode}" case_1="walk" case_2="run"><A/><B/><C/></Switch2>
      <Switch3 variable="{gear}" case_1="0" case_2="1" case_3="3"><A/><B/><C/><AlwaysFailure/></Switch3>
      <Switch2 variable="{rate}" case_1="0.5" case_2="2"><A/><B/><C/></Switch2>
      <Switch2 variable="{floor}" case_1="{home}" case_2="2"><A/><B/><AlwaysSuccess/></Switch2>
    </ParallelAll>
  </BehaviorTree>
  <BehaviorTree ID="OneChild">
    <Sequence name="outer">
      <Fallback name="inner"><ReactiveSequence><AsyncSequence><SequenceWithMemory>
        <Parallel><ParallelAll><Wrap><Control ID="Mine"><Action ID="A"/><B/></Control></Wrap></ParallelAll></Parallel>
      </SequenceWithMemory></AsyncSequence></ReactiveSequence></Fallback>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel><Condition ID="Ready"/></TreeNodesModel>
</root>
