<graphs version="1">
  <graph id="0" nchannels="1">
    <channel><gpu dev="0"/><gpu dev="1"/><gpu dev="2"/><gpu dev="3"/></channel>
  </graph>
</graphs>
