// swift-tools-version: 6.0
import PackageDescription

guard let repository: String = Context.environment["CALKIT_URL"] else {
    fatalError("Set CALKIT_URL to the git URL of CalKit, or run `make examples` in its checkout.")
}

let package: Package = Package(
    name: "CalendarApp",
    platforms: [.macOS(.v15)],
    dependencies: [.package(url: repository, from: "0.2.0")],
    targets: [
        .executableTarget(
            name: "CalendarApp",
            dependencies: [.product(name: "CalKit", package: "CalKit")]
        )
    ]
)
