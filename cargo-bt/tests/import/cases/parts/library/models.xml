<root BTCPP_format="4">
  <TreeNodesModel>
    <Action ID="Spin"><input_port name="degrees" type="int"/></Action>
    <Action ID="Dock">
      <input_port name="timeout" type="std::chrono::milliseconds"/>
      <input_port name="pose" type="geometry::Pose" default="0;0;1"/>
      <output_port name="level" type="uint8_t"/>
    </Action>
  </TreeNodesModel>
</root>
