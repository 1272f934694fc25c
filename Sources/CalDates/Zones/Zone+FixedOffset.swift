import CalSupport

extension Zone {
    /// The zone that ``init(secondsFromUTC:)`` gives this identifier, in any case: `UTC+0530` or `UTC-004430`.
    package init?(fixedOffsetNamed name: String) {
        let digits = Array(name.utf8.dropFirst("UTC+".utf8.count).prefix(7))
        guard digits.count == 4 || digits.count == 6, var clock = Int(digits: digits) else { return nil }
        if digits.count == 4 {
            clock *= 100
        }

        let size = clock / 10_000 * .hour + clock / 100 % 100 * .minute + clock % 100
        let candidates = [size, -size].map(Zone.init(secondsFromUTC:))
        guard let zone = candidates.first(where: { $0.identifier == name.asciiUppercased }) else { return nil }
        self = zone
    }
}
