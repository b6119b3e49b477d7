<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.seedcut.Seedcut" path="/org/seedcut/Seedcut/">
    <key name="use-gpu" type="b">
      <default>true</default>
      <summary>Compute on an NVIDIA GPU if there is one</summary>
    </key>
    <key name="offer-model" type="b">
      <default>true</default>
      <summary>Offer to download the model, until that is answered</summary>
    </key>
    <key name="model-folder" type="ay">
      <default>b''</default>
      <summary>The folder of model.safetensors, or empty for the usual one</summary>
    </key>
    <key name="window-width" type="i">
      <default>1240</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="sidebar" type="b">
      <default>true</default>
      <summary>Show the sidebar in a wide window</summary>
    </key>
    <key name="narrow-sidebar" type="b">
      <default>false</default>
      <summary>Show the sidebar in a narrow window, where it lies under the picture</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the last files, newest first</summary>
    </key>
    <key name="last-export" type="s">
      <default>''</default>
      <summary>The settings of the last export</summary>
    </key>
    <key name="export-folder" type="ay">
      <default>b''</default>
      <summary>The folder of the last export</summary>
    </key>
    <key name="export-kind" type="u">
      <range min="0" max="8"/>
      <default>0</default>
      <summary>Cut-out, processed image, mask, matte, labels, COCO, class labels, measurements or ink masks</summary>
    </key>
    <key name="export-format" type="u">
      <range min="0" max="5"/>
      <default>0</default>
      <summary>PNG, TIFF, JPEG, WebP, GIF or JPEG XL</summary>
    </key>
    <key name="export-each" type="b">
      <default>false</default>
      <summary>Write a file for each object</summary>
    </key>
    <key name="export-transparent" type="b">
      <default>true</default>
      <summary>Keep transparency where the format has it</summary>
    </key>
    <key name="export-background" type="s">
      <default>'#ffffff'</default>
      <summary>The color behind a cut-out that is not transparent</summary>
    </key>
    <key name="export-crop" type="b">
      <default>false</default>
      <summary>Crop to the object</summary>
    </key>
    <key name="export-indexed" type="b">
      <default>false</default>
      <summary>Write PNG with a palette</summary>
    </key>
    <key name="export-srgb" type="b">
      <default>false</default>
      <summary>Convert to sRGB</summary>
    </key>
    <key name="export-location" type="b">
      <default>false</default>
      <summary>Keep GPS data</summary>
    </key>
  </schema>
</schemalist>
