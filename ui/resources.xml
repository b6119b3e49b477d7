<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/seedcut/Seedcut">
    <file>panels/cut-panel.ui</file>
    <file>panels/colors-panel.ui</file>
    <file>panels/denoise-panel.ui</file>
    <file>window/export-dialog.ui</file>
    <file>panels/param-row.ui</file>
    <file>folder/errand-dialog.ui</file>
    <file>folder/filmstrip.ui</file>
    <file>model/model-card.ui</file>
    <file>model/preferences-dialog.ui</file>
    <file>objects/classes-dialog.ui</file>
    <file>objects/object-row.ui</file>
    <file>objects/objects-panel.ui</file>
    <file>window/editor.ui</file>
    <file>window/window.ui</file>
    <file>style.css</file>
    <file>sample.jpg</file>
    <file>icons/scalable/apps/org.seedcut.Seedcut.svg</file>
    <file>icons/scalable/actions/seedcut-background-symbolic.svg</file>
    <file>icons/scalable/actions/seedcut-box-symbolic.svg</file>
    <file>icons/scalable/actions/seedcut-eraser-symbolic.svg</file>
    <file>icons/scalable/actions/seedcut-object-symbolic.svg</file>
    <file>icons/scalable/actions/seedcut-select-symbolic.svg</file>
  </gresource>
</gresources>
