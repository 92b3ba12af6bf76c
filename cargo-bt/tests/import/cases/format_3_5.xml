<root main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence>
      <Parallel threshold="2"><A/><B/><Dock/></Parallel>
      <SetBlackboard output_key="{stage}" value="7"/>
      <SetBlackboard output_key="{last}" value="{stage}"/>
      <Say text="{last}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Dock"><C/></BehaviorTree>
  <TreeNodesModel><Action ID="Say"><input_port name="text"/></Action></TreeNodesModel>
</root>
