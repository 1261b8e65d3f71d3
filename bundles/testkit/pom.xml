<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rouse</groupId>
    <artifactId>rouse-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rouse-testkit</artifactId>
  <name>Rouse :: Test kit</name>
  <description>Tests for workflow authors and contract suites for plug-in writers.</description>

  <properties>
    <bnd.skip>true</bnd.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-store-memory</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-params</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-discovery-config</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-discovery-datasource</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-discovery-webconfig</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.cm</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-transport-pipe</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive combine.self="override"/>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
