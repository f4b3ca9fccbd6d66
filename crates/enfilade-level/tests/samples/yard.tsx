<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="yard" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="tiles.png" width="96" height="16"/>
 <tile id="1" type="cover"/>
 <tile id="2" type="water"/>
 <tile id="3">
  <properties>
   <property name="smoke" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <objectgroup>
   <object id="1" x="2" y="2" width="12" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="medkit"/>
 <wangsets>
  <wangset name="Land" type="corner" tile="0">
   <wangcolor name="Grass" color="#00aa00" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
