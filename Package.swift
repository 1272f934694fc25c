// swift-tools-version: 6.2
import Foundation
import PackageDescription

let libraries: [String] = ["CalDates", "CalDrawing", "CalEvents", "CalGrid", "CalICS", "CalPickers", "CalStore"]

// A static runtime halves the start-up time, and the binary then needs no toolchain. The modules are compiled for
// the shared runtime, so the libraries that static Foundation rests on have to be named.
let staticRuntime: [String] = [
    "-static-stdlib", "-lCoreFoundation", "-l_FoundationICU", "-l_FoundationCShims", "-l_FoundationCollections",
    "-lswiftSynchronization",
    // The default linker warns about a call inside Foundation.
    "-use-ld=lld",
]

// pkg-config also names two of libical's libraries that are never called, and one of them loads Berkeley DB. SwiftPM
// puts them before any flag of ours, where `--as-needed` cannot reach them, so the linker is told to pass them over.
let withoutUnusedLibraries: [String] = ["icalss", "icalvcal"].flatMap { library in
    ["-Xlinker", "--remap-inputs=*/lib\(library).so=/dev/null"]
}

// Loading libical with the ICU and C++ library under it, and SQLite, would take longer than most commands do. Debian
// has archives of them. Where there are none, or the linker finds other copies, the shared libraries stay.
let staticLibraries: [String] = ["x86_64-linux-gnu", "aarch64-linux-gnu"].flatMap { system -> [String] in
    let folder = "/usr/lib/\(system)"
    let called = ["ical", "sqlite3"]
    let icu = ["icui18n", "icuuc", "icudata"]
    guard (called + icu).allSatisfy({ FileManager.default.fileExists(atPath: "\(folder)/lib\($0).a") }) else {
        return []
    }

    var flags = called.map { "--remap-inputs=*/\(system)/lib\($0).so=\(folder)/lib\($0).a" }
    flags += icu.map { "\(folder)/lib\($0).a" }
    flags += ["--remap-inputs=*/libstdc++.so=/dev/null", "-l:libstdc++.a", "--no-export-dynamic"]
    return flags.flatMap { ["-Xlinker", $0] } + ["-Xclang-linker", "-static-libgcc"]
}

// At a fixed address, the runtime's 80,000 pointers need no correcting at each start. Shared libraries, the heap and
// the stack still lie at random addresses.
let fixedAddress: [String] = ["-Xclang-linker", "-no-pie", "-Xlinker", "--no-pie"]

let package: Package = Package(
    name: "CalKit",
    platforms: [.macOS(.v15), .iOS(.v18)],
    products: (["CalKit", "CalSync"] + libraries).map { .library(name: $0, targets: [$0]) } + [
        .executable(name: "cal-tool", targets: ["cal-tool"])
    ],
    targets: [
        .systemLibrary(name: "CLibical", pkgConfig: "libical", providers: [.apt(["libical-dev"]), .brew(["libical"])]),
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),

        .systemLibrary(name: "CPlatform"),
        .systemLibrary(name: "CCurlCalls"),

        .target(name: "CalSupport", dependencies: ["CPlatform"]),
        .target(name: "CalDates", dependencies: ["CalSupport"]),
        .target(name: "CalEvents", dependencies: ["CalDates"]),
        .target(name: "CalGrid", dependencies: ["CalDates"]),
        .target(name: "CalPickers", dependencies: ["CalDates"]),
        .target(name: "CalDrawing", dependencies: ["CalEvents", "CalGrid"]),
        .target(
            name: "CalICS",
            dependencies: ["CalEvents", "CLibical", "CZlib"],
            linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))]
        ),
        .target(name: "CalStore", dependencies: ["CalICS", "CSQLite"]),
        .target(name: "CalKit", dependencies: libraries.map { .target(name: $0) }),
        .target(name: "CalSync", dependencies: ["CalStore", "CCurlCalls"]),

        .target(name: "CalTerminal", dependencies: ["CalEvents", "CalGrid", "CalPickers"]),
        .executableTarget(
            name: "cal-tool",
            dependencies: ["CalKit", "CalSync", "CalTerminal"],
            linkerSettings: [
                .unsafeFlags(
                    staticRuntime + withoutUnusedLibraries + staticLibraries + fixedAddress,
                    .when(platforms: [.linux], configuration: .release))
            ]
        ),

        .executableTarget(name: "calkit-bench", dependencies: ["CalKit", "CLibical"], path: "Benchmarks/Library"),

        .target(name: "TestSupport", dependencies: ["CalEvents"], path: "Tests/TestSupport"),
        .testTarget(name: "CalSupportTests", dependencies: ["CalSupport", "TestSupport"]),
        .testTarget(name: "CalDatesTests", dependencies: ["CalDates", "TestSupport"]),
        .testTarget(name: "CalEventsTests", dependencies: ["CalEvents", "TestSupport", "CLibical"]),
        .testTarget(name: "CalICSTests", dependencies: ["CalICS", "TestSupport", "CLibical"]),
        .testTarget(name: "CalStoreTests", dependencies: ["CalStore", "TestSupport"], exclude: ["Fixtures"]),
        .testTarget(name: "CalSyncTests", dependencies: ["CalSync", "TestSupport"]),
        .testTarget(name: "CalGridTests", dependencies: ["CalGrid", "TestSupport"]),
        .testTarget(name: "CalDrawingTests", dependencies: ["CalDrawing"]),
        .testTarget(name: "CalPickersTests", dependencies: ["CalPickers", "TestSupport"]),
        .testTarget(name: "CalKitTests", dependencies: ["CalKit", "TestSupport"], exclude: ["Cases"]),
        .testTarget(name: "CalTerminalTests", dependencies: ["CalTerminal", "TestSupport"]),
        .testTarget(name: "CalToolTests", dependencies: ["cal-tool", "CSQLite", "TestSupport"]),
    ]
)

// Demangling the name of each generic type at its first use takes a fifth of a short command's time, and with this flag
// a call finds the type. Another compiler may lack the flag, so only the one that it was tried with gets it.
#if compiler(>=6.3) && compiler(<6.4)
    for target in package.targets where [.regular, .executable].contains(target.type) {
        target.swiftSettings = [
            .unsafeFlags(
                ["-Xfrontend", "-disable-concrete-type-metadata-mangled-name-accessors"],
                .when(platforms: [.linux], configuration: .release))
        ]
    }
#endif
