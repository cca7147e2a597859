// gradle build                tests the chart, and writes build/helm/packages/greeter-1.10.0.tgz
// cosign generate-key-pair    once. The next command takes the key's password from COSIGN_PASSWORD
// gradle helmPush             pushes the chart, and signs it
// gradle helmUpgrade          installs it from the registry, if its signature is good
plugins {
    id("dev.pintle.helm") version "0.1.0-SNAPSHOT"
}

version = "1.10"
description = "Greets whoever calls"

helm {
    chartValues.put("image.tag", version.toString())

    registry = providers.gradleProperty("pintle.registry").orElse("oci://registry.example.com/charts")
    // The login is in the Gradle properties chartsUsername and chartsPassword.
    serverId = "charts"

    cosignKey = file("cosign.key")
    cosignPublicKey = file("cosign.pub")
    fromRegistry = true
}
