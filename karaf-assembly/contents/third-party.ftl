Rouse is under the Apache License 2.0, which is in the file LICENSE. This distribution also holds the software below,
unchanged and under its makers' terms. The licence texts and notices that a maker put in a jar are still in that jar.
The source code of each is in Maven Central, under the coordinates given.

Most files in bin/ and etc/ come from Apache Karaf, some with changes. They are copyright The Apache Software
Foundation (https://www.apache.org/), where Karaf is developed, and under the Apache License 2.0.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
    ${(library.name)!library.artifactId}<#if (library.organization.name)??>, by ${library.organization.name}</#if>
<#if library.url??>
    ${library.url}
</#if>
<#list library.licenses as license>
    Licence: ${((license.name)!"")?trim}<#if license.url??> <${license.url?trim}></#if>
</#list>
</#list>
