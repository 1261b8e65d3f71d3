<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rouse</groupId>
    <artifactId>rouse-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rouse-embedded</artifactId>
  <name>Rouse :: Embedded</name>
  <description>Runs Rouse inside any Java program, with no container.</description>

  <properties>
    <bnd.skip>true</bnd.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-host</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-store-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-control-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-transport-local</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>compile</scope>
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
