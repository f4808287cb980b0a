<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-passlens">
    <comment>passlens project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="passlens"/>
    <glob pattern="*.passlens"/>
  </mime-type>
  <mime-type type="application/x-passlens-recording">
    <comment>passlens recording</comment>
    <icon name="passlens"/>
    <magic priority="50"><match type="string" offset="0" value="passlens recording "/></magic>
    <glob pattern="*.recording"/>
  </mime-type>
</mime-info>
