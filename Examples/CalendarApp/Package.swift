// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "CalendarApp",
    platforms: [.macOS(.v15)],
    dependencies: [.package(name: "CalKit", path: "../..")],
    targets: [
        .systemLibrary(name: "CGtk", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"]), .brew(["gtk4"])]),
        .executableTarget(
            name: "CalendarApp",
            dependencies: ["CGtk", .product(name: "CalKit", package: "CalKit")],
            swiftSettings: [.defaultIsolation(MainActor.self)]
        ),
    ]
)
