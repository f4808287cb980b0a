<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-passlens">
    <comment>passlens project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="passlens"/>
    <glob pattern="*.passlens"/>
  </mime-type>
</mime-info>
