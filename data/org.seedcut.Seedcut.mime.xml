<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-seedcut">
    <comment>Seedcut project</comment>
    <comment xml:lang="de">Seedcut-Projekt</comment>
    <comment xml:lang="es">Proyecto de Seedcut</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.seedcut.Seedcut"/>
    <glob pattern="*.seedcut"/>
    <magic>
      <match type="string" offset="0:32" value="&quot;seedcut-project&quot;"/>
    </magic>
  </mime-type>
</mime-info>
