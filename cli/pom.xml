<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>advise</groupId>
    <artifactId>advise</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>Arguments, wiring and the packaged distribution.</description>

  <dependencies>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>cu-graph</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>profiler-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>instrumenter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>advisor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>reports</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-cli</groupId>
      <artifactId>commons-cli</artifactId>
      <version>1.11.0</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
