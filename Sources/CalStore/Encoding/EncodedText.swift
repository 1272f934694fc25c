import CalDates
import CalEvents
import CalICS

/// An item's text as a revision holds it. This is part of the store's format.
struct EncodedText: Sendable {
    /// The components that are shown, then the source versions, then those that were received.
    let text: [UInt8]
    /// How much of `text` is shown and exported.
    let shownSize: Int
    /// The length and the zones of each component, and the role of each version. The item's own revisions fill the rest.
    let layout: [UInt8]
    /// Covers all of the above.
    let checksum: Checksum
    private(set) var definedZones: [DefinedZone] = []

    init(text: [UInt8], shownSize: Int, layout: [UInt8]) {
        self.text = text
        self.shownSize = shownSize
        self.layout = layout
        checksum = Checksum(text).adding(shownSize).adding(layout)
    }

    init(_ item: ItemText) {
        var layout = ByteWriter()
        layout.put(item.shown) { $0.put(outlineOf: $1) }
        layout.put(item.sourceVersions) { $0.put($1) }
        layout.put(item.received) { writer, versions in
            writer.put(versions) { $0.put($1) }
        }
        for revision in item.ownRevisions {
            layout.put(revision.sequence)
            layout.put(revision.time.seconds)
        }

        let versions = item.sourceVersions + (item.received ?? [])
        let shown = item.shown.flatMap(\.bytes)
        self.init(text: shown + versions.flatMap(\.source.bytes), shownSize: shown.count, layout: layout.bytes)
        definedZones = layout.definedZones
    }

    /// What an export writes.
    var shownText: [UInt8] { Array(text.prefix(max(0, shownSize))) }

    func decoded(zones: ZoneTable) throws -> ItemText {
        try layout.withUnsafeBytes { layoutBytes in
            try text.withUnsafeBytes { textBytes in
                var layout = ByteReader(layoutBytes, zones: zones)
                var texts = ByteReader(textBytes, zones: zones)

                let shown = try layout.list { try $0.source(from: &texts) }
                let sourceVersions = try layout.list { try $0.version(from: &texts) }
                let received = try layout.optional { reader in
                    try reader.list { try $0.version(from: &texts) }
                }

                try texts.requireEnd()

                var item = ItemText(shown: shown, sourceVersions: sourceVersions, received: received)
                while !layout.isAtEnd {
                    let sequence = try layout.integer()
                    item.ownRevisions.append(Revision(sequence: sequence, time: Instant(seconds: try layout.integer())))
                }
                return item
            }
        }
    }
}

extension ByteWriter {
    /// All but the bytes, which are kept apart. The length of an undated text is negative.
    mutating func put(outlineOf source: SourceText) {
        put(source.usage)
        put(source.isUndated ? -source.bytes.count : source.bytes.count)
    }

    fileprivate mutating func put(_ version: ItemText.Version) {
        put(outlineOf: version.source)
        put(version.role.rawValue)
        put(version.hasOwnStart)
    }
}

extension ByteReader {
    /// Reads an outline, and takes its bytes from `texts`.
    mutating func source(from texts: inout ByteReader) throws -> SourceText {
        let usage = try usage()
        let length = try integer().limited(to: 1 << 62)
        return SourceText(Array(try texts.take(abs(length))), usage: usage, isUndated: length < 0)
    }

    mutating func version(of source: SourceText) throws -> ItemText.Version {
        guard let role = ComponentReading.Role(rawValue: try integer()) else { throw damaged }
        return ItemText.Version(source, role: role, hasOwnStart: try flag())
    }

    fileprivate mutating func version(from texts: inout ByteReader) throws -> ItemText.Version {
        try version(of: source(from: &texts))
    }
}
