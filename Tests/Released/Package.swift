// swift-tools-version: 6.0
import PackageDescription

// `Scripts/check-examples` builds each released snippet as this package's one source file.
guard let repository = Context.environment["CALKIT_URL"] else {
    fatalError("Set CALKIT_URL to the git URL of CalKit, or run `make examples` in its checkout.")
}

let package = Package(
    name: "Snippet",
    platforms: [.macOS(.v15)],
    dependencies: [.package(url: repository, from: "0.2.0")],
    targets: [
        .executableTarget(
            name: "Snippet",
            dependencies: [.product(name: "CalKit", package: "CalKit"), .product(name: "CalSync", package: "CalKit")]
        )
    ]
)
