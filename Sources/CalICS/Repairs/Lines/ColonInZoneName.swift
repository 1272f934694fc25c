import CalSupport

/// Outlook's `TZID=(UTC+01:00) Amsterdam:20140902T090000`. The name gains its quotes, without a warning.
///
/// The time is what follows the last colon.
enum ColonInZoneName: LineRepair {
    static func mended(_ text: ByteView, splitAs line: ContentLine?, at _: Int, log _: inout WarningLog) -> [UInt8]? {
        guard let line, line.hasParameters, line.value.containsByte(where: { $0 == ":" }),
            ContentLine.timeNames.contains(line.name), !startsWithTime(line.value),
            let zone = line.parameters.last, zone.name == "TZID",
            let lastColon = text.lastIndex(where: { $0 == ":" })
        else { return nil }

        let firstColon = text.count - line.value.utf8.count - 1
        let nameStart = firstColon - zone.value.utf8.count
        guard !text[nameStart..<lastColon].contains(where: { $0 == "\"" }) else { return nil }
        let nameEnd = text[firstColon..<lastColon].firstIndex { $0 == ";" } ?? lastColon

        var mended = Array(text)
        mended.insert(UInt8(ascii: "\""), at: nameEnd)
        mended.insert(UInt8(ascii: "\""), at: nameStart)
        return mended
    }

    /// A time may have colons of its own: `2014-09-02T09:00:00`.
    private static func startsWithTime(_ value: String) -> Bool {
        let firstItem = value.utf8.prefix { $0 != "," && $0 != "/" }
        return Libical.time(String(utf8: firstItem)) != nil
    }
}
