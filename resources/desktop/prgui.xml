<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-prgui">
    <comment>prgui analysis</comment>
    <comment xml:lang="zh_CN">prgui 分析</comment>
    <icon name="prgui"/>
    <glob pattern="*.prgui"/>
  </mime-type>
</mime-info>
