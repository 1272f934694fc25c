import CalContainers
import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// Calendars inside gzip files, inside archives that are inside others, and in folders that name them.
struct ContainerTests {
    /// A calendar with the event of ``basics``, in gzip and base64.
    private static let packed: String = """
        H4sIAAAAAAACA3Nydff0swpzdvRx9XNxDOJygvBdw1z9QrhCPV2sErlcQoJDHINCrIwMjEwMjA1MQgwsDYAgiguoA6YSzIQbAgD0
        2P36VQAAAA==
        """
    /// A vdir with that calendar under a name of 124 letters, as a .tgz in the formats of GNU and of POSIX.
    private static let tarballs: [String] = [
        """
        H4sIAAAAAAACA+3WTWvCMByA8Zz7KfoJ2n+barGndWsZQunBRQfeiooUtQ6rbPv20/kCCu5Wh/j8Lk1Kkkt4aB3XcZ+yZTXNymqm
        miF7157iheFpvH8fhm1f2Zm6gU29Lla2rR7Up/v1T5xyVCs8wP3vom4HwfX+/dZ5/7rlaa1sof/GPaev3TwavMRZmidxzzrM00Ga
        G6vfTaLCSsybiXsm8sUPREtgpLO7pqG13XFc+Ts8HUJWd9T/uKw/5sV3VSwmDX7//+pf5KJ/T/T2l4D+b+B9uZrRKwAAAAAAAAAA
        AADcvx8O+cxgACgAAA==
        """,
        """
        H4sIAAAAAAACA+3V3WrCMByH4RznKnoF7T8frVgQ7GyZwihDo4OdhVlQdE5aZfXu/ZhuTBCPWhF/z0nS0iYH4SWu53rtV1t2MzvO
        clYJ+nFpJCn+5of3giQFzClZDdbFyua77dljEipwlnY1aX175Y2404+CM7iJOo59H3Wg9cX+hfT/96980VDMIfRfuafkuZeGo070
        kqRx1OfH52SUpIYPe3FoeWwGJuqbUJLUpEgbau6P6Z3v/jh9eZj+LoKs7qj/8bRYzu1mYT+ziva41j+Rf37/a9VA/3V4+8pn6BUA
        AAAAAAAAAAAAAAAA4P5tATnTs+AAKAAA
        """,
    ]

    private let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    private func open(_ bytes: [UInt8]) throws -> ICSFile {
        try Data(bytes).write(to: folder["input"])
        return try ICSFile(contentsOf: folder["input"], zones: Fixtures.zones)
    }

    private func bytes(base64: String) throws -> [UInt8] {
        Array(try #require(Data(base64Encoded: base64, options: .ignoreUnknownCharacters)))
    }

    private func labels(of file: ICSFile) -> [String] {
        file.calendars().map { "\($0.name) \($0.color?.description.lowercased() ?? "-") \($0.eventCount)" }
    }

    @Test func aGzipFileIsRead() throws {
        let packed = try bytes(base64: Self.packed)
        #expect(try open(packed).starts() == ["03-04T09:00"])
        #expect(try open(packed + packed).report.eventCount == 2)
    }

    @Test func aCutOffGzipFileIsRefused() throws {
        let packed = try bytes(base64: Self.packed)
        for count in 2..<packed.count {
            #expect(try failure { try open(Array(packed.prefix(count))) }.kind == .damagedArchive)
        }
    }

    @Test func aChangedByteOrACutSecondMemberNeverChangesAnEvent() throws {
        let packed = try bytes(base64: Self.packed)
        let headerLength = 10
        for index in headerLength..<packed.count {
            var damaged = packed
            damaged[index] ^= 0x55
            #expect(try failure { try open(damaged) }.kind == .damagedArchive)
        }
        #expect(try failure { try open(packed + packed.prefix(6)) }.kind == .damagedArchive)
    }

    @Test func aCutOffTarFileIsRefused() throws {
        let tar = try Gzip.unpack(bytes(base64: Self.tarballs[0]), maxSize: 1 << 20)
        let end = try #require(tar.lastIndex { $0 != 0 })
        for count in stride(from: 512, through: end + 512, by: 512) {
            #expect(try failure { try open(Array(tar.prefix(count))) }.kind == .damagedArchive)
        }
    }

    @Test(arguments: tarballs)
    func aTarballIsRead(base64: String) throws {
        #expect(try labels(of: open(bytes(base64: base64))) == ["Work - 1"])
    }

    @Test(arguments: [[0x50, 0x4B, 7, 8], Array("PK00".utf8)] as [[UInt8]])
    func anArchiveMayStartWithTheSplitMarker(marker: [UInt8]) throws {
        #expect(try open(marker + archive([ZipMember("a.ics")])).starts() == ["03-04T09:00"])
        #expect(try open(archive([ZipMember("a.ics")], after: marker)).starts() == ["03-04T09:00"])
    }

    @Test func archivesInAnArchiveAreRead() throws {
        let file = try open(
            archive([
                ZipMember("inner.zip", bytes: archive([ZipMember("a.ics.gz", bytes: bytes(base64: Self.packed))])),
                ZipMember("photos.zip", bytes: archive([ZipMember("a.jpg", "x")])),
                ZipMember("broken.zip", bytes: archive([ZipMember("b.ics")]).dropLast(30)),
            ]))

        #expect(try file.starts() == ["03-04T09:00"])
        #expect(file.report.warnings.map { $0.file.hasSuffix("broken.zip") } == [true])
    }

    @Test func theDepthOfArchivesIsLimited() throws {
        var bytes = archive([ZipMember("a.ics")])
        for _ in 0..<7 {
            bytes = archive([ZipMember("a.zip", bytes: bytes)])
        }
        #expect(try open(bytes).events.count == 1)
        #expect(try failure { try open(archive([ZipMember("a.zip", bytes: bytes)])) }.kind == .limitExceeded)
    }

    @Test func vdirsNameTheirCalendars() throws {
        let files = [
            "1/displayname": "Work\n", "1/color": "#FF0000\n", "1/a.ics": Fixtures.calendar(basics),
            "1/own.ics": Fixtures.calendar(basics, header: "X-WR-CALNAME:Own\nCOLOR:#0000FF"),
            "home/color": "#00FF00", "home/a.ics": Fixtures.calendar(basics),
            "plain/b.ics": Fixtures.calendar("UID:b\nDTSTART:20240305"),
        ]
        for (path, text) in files {
            try folder.write(text, to: path)
        }

        let expected: Set<String> = ["Work #ff0000 1", "Own #0000ff 1", "home #00ff00 1", "default - 1"]
        #expect(try Set(labels(of: ICSFile(contentsOf: folder.url))) == expected)
        #expect(try Set(labels(of: open(archive(files.map { ZipMember($0.key, $0.value) })))) == expected)
    }

    @Test func aNameThatIsNotValidTextGivesWayToTheFolders() throws {
        try folder.write(Fixtures.calendar(basics), to: "lodz/a.ics")
        try Data([0xA3, 0xF3, 0x64, 0xBC]).write(to: folder["lodz/displayname"])

        #expect(try labels(of: ICSFile(contentsOf: folder.url)) == ["lodz - 1"])
        #expect(try labels(of: ICSFile(ICSInput.load(contentsOf: folder.url, encoding: "latin2"))) == ["Łódź - 1"])
    }

    @Test(arguments: [PropertyListSerialization.PropertyListFormat.xml, .binary])
    func anAppleArchiveNamesItsCalendars(format: PropertyListSerialization.PropertyListFormat) throws {
        let encoder = PropertyListEncoder()
        encoder.outputFormat = format
        try folder.write(Fixtures.calendar(basics), to: "All.icbu/1F.calendar/Events/a.ics")
        try encoder.encode(["Title": "Tom & Ann", "Color": "#FF2968FF"])
            .write(to: folder["All.icbu/1F.calendar/Info.plist"])

        #expect(try labels(of: ICSFile(contentsOf: folder["All.icbu"])) == ["Tom & Ann #ff2968 1"])
    }
}
