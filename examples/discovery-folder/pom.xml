<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rouse</groupId>
    <artifactId>rouse-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../bundles/pom.xml</relativePath>
  </parent>

  <artifactId>rouse-examples-discovery-folder</artifactId>
  <name>Rouse :: Examples :: Folder discovery</name>
  <description>An example of a discovery strategy.</description>

  <dependencies>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
