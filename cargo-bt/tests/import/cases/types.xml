<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Sequence>
      <Measure small="{small}" wide="{wide}" single="{single}" wait="{wait}" mode="{mode}" phase="{phase}"/>
      <Script code="small := wide + 1; below := small - 9 &lt; single; single := single * 2; top := wide &gt; -1"/>
      <Script code="is_fast := mode == 'fast'; last_mode := mode; is_done := phase == 2"/>
      <Script code="big := 3000000000 * 2; hex := 0xFFFFFFFFF &amp; wide; limit := '3'; over := wide &gt; limit"/>
      <Switch2 variable="{mode}" case_1="fast" case_2="other"><A/><B/><C/></Switch2>
      <Switch2 variable="1" case_1="0" case_2="{limit}"><A/><B/><C/></Switch2>
      <Repeat num_cycles="2"><Use time="{wait}" goal="1;2" count="12.000"/></Repeat>
      <Script code="goal := '3;4'"/>
      <Use goal="{goal}" ratio="{single}"/>
      <SubTree ID="Part" text="" list="4;5" flag="true" laps="2"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Part">
    <Sequence>
      <Say text="{text}" _skipIf="flag != 'true'"/>
      <Repeat num_cycles="{laps}"><A/></Repeat>
      <Say text="{list}"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Measure">
      <output_port name="small" type="uint8_t"/>
      <output_port name="wide" type="unsigned long"/>
      <output_port name="single" type="float"/>
      <output_port name="wait" type="std::chrono::milliseconds"/>
      <output_port name="mode" type="robot::Mode"/>
      <output_port name="phase" type="robot::Phase"/>
    </Action>
    <Action ID="Use">
      <input_port name="time" type="std::chrono::milliseconds"/>
      <input_port name="goal" type="Point"/>
      <input_port name="ratio" type="float"/>
      <input_port name="count" type="int"/>
    </Action>
  </TreeNodesModel>
</root>
