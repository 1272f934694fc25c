// swift-tools-version: 6.1
import PackageDescription

guard let repository: String = Context.environment["CALKIT_URL"] else {
    fatalError("Set CALKIT_URL to the git URL of CalKit, or run `make examples` in its checkout.")
}

let package: Package = Package(
    name: "Planner",
    platforms: [.macOS(.v15)],
    // It reads neither archives nor mail, so it needs neither libarchive nor GMime.
    dependencies: [.package(url: repository, from: "0.2.0", traits: [])],
    targets: [
        .executableTarget(
            name: "Planner",
            dependencies: [.product(name: "CalKit", package: "CalKit")]
        )
    ]
)
