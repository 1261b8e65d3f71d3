<?xml version="1.0" encoding="UTF-8"?>
<!--
  Bundles stop from the highest start level down, so that each can finish its work with the ones below:
  85 fronts, 80 workflows (deploy/ too), 75 host, 70 core, 65 transports and discovery, 60 providers,
  55 database, 50 contracts and what must start before Felix HTTP, 40 libraries.
  The KAR installs every feature that is not marked as manual.
-->
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="rouse-${project.version}">

  <feature name="rouse" version="${project.version}" description="The workflow management service, with SQL stores and the shell">
    <feature>rouse-core</feature>
    <feature>rouse-host</feature>
    <feature>rouse-database</feature>
    <feature>rouse-store-sql</feature>
    <feature>rouse-control-sql</feature>
    <feature>rouse-transport-local</feature>
    <feature>rouse-discovery-config</feature>
    <feature>rouse-shell</feature>
  </feature>

  <feature name="rouse-api" version="${project.version}" install="manual" description="What workflow authors and client code see">
    <feature>scr</feature>
    <bundle start-level="40">mvn:org.jspecify/jspecify/${jspecify.version}</bundle>
    <bundle start-level="50">mvn:io.rouse/rouse-api/${project.version}</bundle>
  </feature>

  <feature name="rouse-spi" version="${project.version}" install="manual" description="The plug-in contracts">
    <feature>rouse-api</feature>
    <feature>rouse-jackson</feature>
    <bundle start-level="50">mvn:io.rouse/rouse-spi/${project.version}</bundle>
  </feature>

  <feature name="rouse-core" version="${project.version}" install="manual" description="Opens stores, activates hosts and carries out commands">
    <feature>rouse-spi</feature>
    <bundle start-level="70">mvn:io.rouse/rouse-core/${project.version}</bundle>
  </feature>

  <feature name="rouse-host" version="${project.version}" install="manual" description="Runs workflow code">
    <feature>rouse-spi</feature>
    <bundle start-level="75">mvn:io.rouse/rouse-host/${project.version}</bundle>
  </feature>

  <feature name="rouse-database" version="${project.version}" install="manual" description="Pools, group commit and migrations for SQLite and PostgreSQL">
    <feature>rouse-spi</feature>
    <feature>rouse-jpa</feature>
    <bundle start-level="40">mvn:com.zaxxer/HikariCP/${hikari.version}</bundle>
    <bundle start-level="40">mvn:org.xerial/sqlite-jdbc/${sqlite.version}</bundle>
    <bundle start-level="40">mvn:org.postgresql/postgresql/${postgresql.version}</bundle>
    <bundle start-level="55">mvn:io.rouse/rouse-database/${project.version}</bundle>
  </feature>

  <feature name="rouse-store-sql" version="${project.version}" install="manual" description="Keeps instances in SQLite or PostgreSQL">
    <feature>rouse-database</feature>
    <bundle start-level="60">mvn:io.rouse/rouse-store-sql/${project.version}</bundle>
  </feature>

  <feature name="rouse-control-sql" version="${project.version}" install="manual" description="Keeps the command queue in SQLite or PostgreSQL">
    <feature>rouse-database</feature>
    <bundle start-level="60">mvn:io.rouse/rouse-control-sql/${project.version}</bundle>
  </feature>

  <feature name="rouse-store-memory" version="${project.version}" install="manual" description="Keeps instances and commands in memory">
    <feature>rouse-spi</feature>
    <bundle start-level="60">mvn:io.rouse/rouse-store-memory/${project.version}</bundle>
  </feature>

  <feature name="rouse-transport-local" version="${project.version}" install="manual" description="Reaches hosts in this process">
    <feature>rouse-spi</feature>
    <bundle start-level="65">mvn:io.rouse/rouse-transport-local/${project.version}</bundle>
  </feature>

  <feature name="rouse-transport-pipe" version="${project.version}" install="manual" description="Reaches hosts in other processes through Unix domain sockets">
    <feature>rouse-spi</feature>
    <bundle start-level="65">mvn:io.rouse/rouse-transport-pipe/${project.version}</bundle>
  </feature>

  <feature name="rouse-discovery-config" version="${project.version}" install="manual" description="Finds stores in Karaf configuration">
    <feature>rouse-spi</feature>
    <bundle start-level="65">mvn:io.rouse/rouse-discovery-config/${project.version}</bundle>
  </feature>

  <feature name="rouse-discovery-webconfig" version="${project.version}" install="manual" description="Finds stores in Web.config files">
    <feature>rouse-spi</feature>
    <bundle start-level="65">mvn:io.rouse/rouse-discovery-webconfig/${project.version}</bundle>
  </feature>

  <feature name="rouse-discovery-datasource" version="${project.version}" install="manual" description="Finds stores among DataSource services">
    <feature>rouse-spi</feature>
    <bundle start-level="65">mvn:io.rouse/rouse-discovery-datasource/${project.version}</bundle>
  </feature>

  <feature name="rouse-shell" version="${project.version}" install="manual" description="The workflow commands">
    <feature>shell</feature>
    <feature>rouse-api</feature>
    <bundle start-level="40">mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle start-level="85">mvn:io.rouse/rouse-shell/${project.version}</bundle>
  </feature>

  <feature name="rouse-web" version="${project.version}" install="manual" description="The HTTP API, the console and the metrics">
    <feature>jaas</feature>
    <feature>rouse-api</feature>
    <feature>rouse-jackson</feature>
    <feature>rouse-jetty</feature>
    <bundle start-level="85">mvn:io.rouse/rouse-web/${project.version}</bundle>
  </feature>

  <feature name="rouse-examples" version="${project.version}" install="manual" description="Example workflows">
    <feature>rouse-api</feature>
    <bundle start-level="80">mvn:io.rouse/rouse-examples/${project.version}</bundle>
  </feature>

  <feature name="rouse-jackson" version="${project.version}" install="manual" description="JSON">
    <bundle start-level="40">mvn:com.fasterxml.jackson.core/jackson-annotations/${jackson-annotations.version}</bundle>
    <bundle start-level="40">mvn:tools.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="40">mvn:tools.jackson.core/jackson-databind/${jackson.version}</bundle>
  </feature>

  <feature name="rouse-jetty" version="${project.version}" install="manual" description="Felix HTTP on Jetty 12">
    <configfile finalname="etc/org.apache.felix.http.cfg">mvn:io.rouse/rouse-features/${project.version}/cfg/http</configfile>
    <bundle start-level="40">mvn:org.apache.felix/org.apache.felix.http.servlet-api/6.1.0</bundle>
    <bundle start-level="50">mvn:io.rouse/rouse-jetty/${project.version}</bundle>
    <bundle start-level="85">mvn:org.apache.felix/org.apache.felix.http.jetty12/${felix-http.version}</bundle>
  </feature>

  <feature name="rouse-jpa" version="${project.version}" install="manual" description="Aries JPA and EclipseLink, with no transaction manager">
    <bundle start-level="40">mvn:org.eclipse.persistence/jakarta.persistence/${jpa.version}</bundle>
    <bundle start-level="40">mvn:org.apache.aries.jpa.javax.persistence/javax.persistence_2.1/${aries-jpa.version}</bundle>
    <bundle start-level="40">mvn:org.apache.geronimo.specs/geronimo-jta_1.1_spec/1.1.1</bundle>
    <!-- The driver is wired to this, and pax-jdbc does not see a driver that is wired to 1.0. -->
    <bundle start-level="40">mvn:org.osgi/org.osgi.service.jdbc/1.1.0</bundle>
    <bundle start-level="40">mvn:org.eclipse.persistence/org.eclipse.persistence.asm/9.8.0</bundle>
    <bundle start-level="40">mvn:org.eclipse.persistence/org.eclipse.persistence.antlr/${eclipselink.version}</bundle>
    <bundle start-level="40">mvn:org.eclipse.persistence/org.eclipse.persistence.core/${eclipselink.version}</bundle>
    <bundle start-level="40">mvn:org.eclipse.persistence/org.eclipse.persistence.jpa.jpql/${eclipselink.version}</bundle>
    <bundle start-level="40">mvn:org.eclipse.persistence/org.eclipse.persistence.jpa/${eclipselink.version}</bundle>
    <bundle start-level="40">mvn:org.apache.aries.jpa/org.apache.aries.jpa.container/${aries-jpa.version}</bundle>
    <bundle start-level="40">mvn:org.apache.aries.jpa/org.apache.aries.jpa.eclipselink.adapter/${aries-jpa.version}</bundle>
    <capability>
      osgi.service;effective:=active;objectClass=javax.persistence.spi.PersistenceProvider;javax.persistence.provider=org.eclipse.persistence.jpa.PersistenceProvider
    </capability>
  </feature>

  <!-- Never installed. It puts in the KAR what a stock Karaf would have to download for its feature scr. -->
  <feature name="kar-contents" version="${project.version}" install="manual" hidden="true">
    <bundle>mvn:org.osgi/org.osgi.service.component/1.5.1</bundle>
    <bundle>mvn:org.apache.felix/org.apache.felix.scr/2.2.6</bundle>
    <bundle>mvn:org.apache.karaf.scr/org.apache.karaf.scr.management/${karaf.version}</bundle>
    <bundle>mvn:org.apache.karaf.scr/org.apache.karaf.scr.state/${karaf.version}</bundle>
    <bundle>mvn:org.apache.felix/org.apache.felix.inventory/1.1.0</bundle>
    <bundle>mvn:org.apache.felix/org.apache.felix.webconsole.plugins.ds/2.2.0</bundle>
  </feature>
</features>
