<?xml version="1.0" encoding="UTF-8"?>
<property-edits xmlns="http://karaf.apache.org/tools/property-edits/1.0.0">
  <edits>
    <!-- Bundles come from this distribution alone, never from the network or from ~/.m2. -->
    <edit>
      <file>org.ops4j.pax.url.mvn.cfg</file>
      <operation>put</operation>
      <key>org.ops4j.pax.url.mvn.repositories</key>
      <value>${karaf.home.uri}system@id=none@snapshots</value>
    </edit>
    <edit>
      <file>org.ops4j.pax.url.mvn.cfg</file>
      <operation>put</operation>
      <key>org.ops4j.pax.url.mvn.localRepository</key>
      <value>${karaf.data}/m2</value>
    </edit>
    <!-- Otherwise installing any feature restarts JPA, and every store with it. -->
    <edit>
      <file>org.apache.karaf.features.cfg</file>
      <operation>put</operation>
      <key>autoRefresh</key>
      <value>false</value>
    </edit>
    <!-- bin/stop sends a signal, so SSH is the only port. -->
    <edit>
      <file>config.properties</file>
      <operation>put</operation>
      <key>karaf.shutdown.port</key>
      <value>-1</value>
    </edit>
    <!-- Changes in etc/ and deploy/ show at once. -->
    <edit>
      <file>config.properties</file>
      <operation>put</operation>
      <key>felix.fileinstall.poll</key>
      <value>200</value>
    </edit>
    <edit>
      <file>org.apache.felix.fileinstall-deploy.cfg</file>
      <operation>put</operation>
      <key>felix.fileinstall.poll</key>
      <value>200</value>
    </edit>
    <!-- The JVM's own figures, for metrics. -->
    <edit>
      <file>config.properties</file>
      <operation>extend</operation>
      <key>org.osgi.framework.system.packages.extra</key>
      <value>com.sun.management</value>
    </edit>
    <!-- Until its configuration arrives, Felix HTTP would listen on every address. -->
    <edit>
      <file>config.properties</file>
      <operation>put</operation>
      <key>org.apache.felix.http.require.config</key>
      <value>true</value>
    </edit>
    <!-- The prompt reads operator@rouse, in the console as over SSH. -->
    <edit>
      <file>system.properties</file>
      <operation>put</operation>
      <key>karaf.name</key>
      <value>rouse</value>
    </edit>
    <edit>
      <file>system.properties</file>
      <operation>put</operation>
      <key>karaf.local.user</key>
      <value>operator</value>
    </edit>
  </edits>
</property-edits>
