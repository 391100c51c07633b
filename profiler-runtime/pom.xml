<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>advise</groupId>
    <artifactId>advise</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>profiler-runtime</artifactId>
  <description>The native shadow-memory engine, shipped as C source.</description>

  <dependencies>
    <!-- The tests read what the runtime writes. -->
    <dependency>
      <groupId>advise</groupId>
      <artifactId>cu-graph</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
