extension Int {
    /// Reads nothing but ASCII digits, at most 18 of them, which cannot overflow.
    @inlinable package init?(digits: some Collection<UInt8>) {
        guard (1...18).contains(digits.count), digits.allSatisfy(\.isDigit) else { return nil }

        self = 0
        for digit in digits {
            self = self * 10 + Int(digit - UInt8(ascii: "0"))
        }
    }

    /// The digits, with zeros in front up to `width`.
    package func padded(to width: Int) -> String {
        ShortText.make { $0.put(self, paddedTo: width) }
    }

    /// The hexadecimal digits of a number that is not negative, with zeros in front up to `width`.
    package func hex(paddedTo width: Int, uppercase: Bool = false) -> String {
        String(self, radix: 16, uppercase: uppercase).zeroPadded(to: width)
    }

    /// "12,345".
    package var grouped: String {
        guard magnitude >= 1000 else { return String(self) }
        return (self / 1000).grouped + "," + abs(self % 1000).padded(to: 3)
    }
}

extension Collection<UInt8> {
    /// The numbers between the separators, or `nil` if a field holds anything but digits.
    @inlinable package func numbers(separatedBy separator: Unicode.Scalar) -> [Int]? {
        let fields = split(omittingEmptySubsequences: false) { $0 == separator }
        let numbers = fields.compactMap { Int(digits: $0) }
        guard numbers.count == fields.count else { return nil }
        return numbers
    }
}

extension String {
    fileprivate func zeroPadded(to width: Int) -> String {
        let missing = width - utf8.count
        guard missing > 0 else { return self }
        return String(repeating: "0", count: missing) + self
    }
}
