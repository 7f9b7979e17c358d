<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-heddle-book">
    <comment>Heddle book</comment>
    <sub-class-of type="text/plain"/>
    <icon name="heddle"/>
    <glob pattern="*.book" weight="60"/>
  </mime-type>
</mime-info>
