<root BTCPP_format="4">
  <BehaviorTree ID="FallingCount">
    <Sequence>
      <ForceSuccess><Repeat num_cycles="{laps}"><Sequence><A/><Sleep msec="1000"/><B _skipIf="p"/></Sequence></Repeat></ForceSuccess>
      <C/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="LoweredFromWithin">
    <RetryUntilSuccessful num_attempts="{tries}" _onHalted="log := 'r'">
      <Sequence _onHalted="log := log + 's'">
        <Script code="tries -= 1"/>
        <Repeat num_cycles="{laps}"><Inverter><A/></Inverter></Repeat>
        <Sleep msec="1000"/>
      </Sequence>
    </RetryUntilSuccessful>
  </BehaviorTree>
  <BehaviorTree ID="EveryNodeIsHalted">
    <Sequence _onHalted="halts += 1">
      <A _onHalted="halts *= 2"/>
      <SubTree ID="Part" count="{halts}" _onHalted="halts += 10"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Part"><B _onHalted="count -= 3"/></BehaviorTree>
</root>
