<root BTCPP_format="4">
  <!-- Neither */ nor "quotes" nor \ end this. -->
  <BehaviorTree ID="2nd-tree" _description="``` [link] &lt;b&gt;&#10;    panic!()">
    <Sequence name="a &quot;label&quot; \ with&#10;two lines">
      <move_base type="{type}" self="{my-key}" Self="{my_key}" x="say &quot;hi&quot; \ {0}"/>
      <MoveBase gen="{now_ms}" fn="{MyKey}" x="007"/>
      <Context to="{größe}" from="{目标}"/>
      <Option some="{1st}" none="{_}"/>
      <Status code="{crate}"/>
      <Some/>
    </Sequence>
  </BehaviorTree>
</root>
