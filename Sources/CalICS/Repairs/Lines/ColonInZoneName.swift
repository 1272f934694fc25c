import CalSupport

/// Outlook's `TZID=(UTC+01:00) Amsterdam:20140902T090000`. The name gains its quotes.
///
/// The time is what follows the last colon that is not its own.
enum ColonInZoneName: LineRepair {
    static var warning: String { "has a colon in its TZID, which was put in quotes" }

    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]? {
        guard let line, line.hasParameters, line.value.containsByte(where: { $0 == ":" }),
            ContentLine.timeNames.contains(line.name), let zone = line.parameters.last, zone.name == "TZID"
        else { return nil }

        let firstColon = text.count - line.value.utf8.count - 1
        let colons = text[firstColon...].indices.lazy.filter { text[$0] == ":" }
        guard let lastColon = colons.first(where: { startsWithTime(text[($0 + 1)...]) }) ?? colons.last,
            lastColon > firstColon
        else { return nil }

        let nameStart = firstColon - zone.value.utf8.count
        guard !text[nameStart..<lastColon].contains(where: { $0 == "\"" }) else { return nil }
        let nameEnd = (firstColon..<lastColon).first { text[$0] == ";" && text[$0 - 1] != "\\" } ?? lastColon

        var mended = Array(text)
        mended.insert(UInt8(ascii: "\""), at: nameEnd)
        mended.insert(UInt8(ascii: "\""), at: nameStart)
        return mended
    }

    /// A time may have colons of its own: `2014-09-02T09:00:00`.
    private static func startsWithTime(_ value: Slice<ByteView>) -> Bool {
        let firstItem = value.prefix(LooseTime.longestSpelling + 1).prefix { $0 != "," && $0 != "/" }
        return LooseTime(String(utf8: firstItem)) != nil
    }
}
