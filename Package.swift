// swift-tools-version: 6.2
import PackageDescription

let libraries = ["CalDates", "CalDrawing", "CalEvents", "CalGrid", "CalICS", "CalPickers", "CalStore"]

// A static runtime halves the start-up time, and the binary then needs no toolchain. The modules are compiled for
// the shared runtime, so the libraries that static Foundation rests on have to be named.
let staticRuntime = [
    "-static-stdlib", "-lCoreFoundation", "-l_FoundationICU", "-l_FoundationCShims", "-l_FoundationCollections",
    "-lswiftSynchronization",
    // The default linker warns about a call inside Foundation.
    "-use-ld=lld",
]

// Resolving every symbol at the start lets the loader make their table read-only.
let hardening = ["-Xlinker", "-z", "-Xlinker", "now"]

let package = Package(
    name: "CalKit",
    platforms: [.macOS(.v15), .iOS(.v18)],
    products: (["CalKit", "CalSync"] + libraries).map { .library(name: $0, targets: [$0]) } + [
        .executable(name: "cal-tool", targets: ["cal-tool"])
    ],
    traits: [
        .trait(name: "Archives", description: "Reads zip, tar and gzip files, with libarchive."),
        .trait(name: "Mail", description: "Reads and writes mail, with GMime."),
        .default(enabledTraits: ["Archives", "Mail"]),
    ],
    targets: [
        .systemLibrary(name: "CLibical", pkgConfig: "libical", providers: [.apt(["libical-dev"]), .brew(["libical"])]),
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CArchive", providers: [.apt(["libarchive-dev", "zlib1g-dev"]), .brew(["libarchive"])]),
        .systemLibrary(
            name: "CGMime", pkgConfig: "gmime-3.0", providers: [.apt(["libgmime-3.0-dev"]), .brew(["gmime"])]),
        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
        .systemLibrary(name: "CExpat", providers: [.apt(["libexpat1-dev"])]),
        .systemLibrary(name: "CPSL", providers: [.apt(["libpsl-dev"]), .brew(["libpsl"])]),
        .systemLibrary(name: "CNettle", providers: [.apt(["nettle-dev"]), .brew(["nettle"])]),
        .systemLibrary(name: "CResolv"),
        .systemLibrary(name: "CPlatform"),

        .target(name: "CalSupport", dependencies: ["CPlatform"]),
        .target(name: "CalDates", dependencies: ["CalSupport"]),
        .target(name: "CalEvents", dependencies: ["CalDates"]),
        .target(name: "CalGrid", dependencies: ["CalDates"]),
        .target(name: "CalPickers", dependencies: ["CalDates"]),
        .target(name: "CalDrawing", dependencies: ["CalEvents", "CalGrid"]),
        .target(
            name: "CalSyntax",
            dependencies: ["CalDates", "CLibical"],
            linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))]
        ),
        .target(
            name: "CalContainers",
            dependencies: [
                "CalSupport",
                .target(name: "CArchive", condition: .when(traits: ["Archives"])),
                .target(name: "CGMime", condition: .when(traits: ["Mail"])),
            ]
        ),
        .target(name: "CalICS", dependencies: ["CalEvents", "CalSyntax", "CalContainers", "CLibical"]),
        .target(name: "CalStore", dependencies: ["CalICS", "CSQLite"]),
        .target(name: "CalKit", dependencies: libraries.map { .target(name: $0) }),
        .target(
            name: "CalSync", dependencies: ["CalStore", "CalSyntax", "CCurl", "CExpat", "CPSL", "CNettle", "CResolv"]),

        .target(name: "CalTerminal", dependencies: ["CalEvents", "CalGrid", "CalPickers"]),
        .executableTarget(
            name: "cal-tool",
            dependencies: ["CalKit", "CalSync", "CalSyntax", "CalTerminal"],
            linkerSettings: [
                .unsafeFlags(staticRuntime + hardening, .when(platforms: [.linux], configuration: .release))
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
