extension Int {
    /// Division that rounds towards minus infinity, as dates before 1970 need.
    @inlinable package func floorDivided(by divisor: Int) -> Int {
        self >= 0 ? self / divisor : (self + 1) / divisor - 1
    }

    /// Division that rounds towards plus infinity.
    @inlinable package func ceilDivided(by divisor: Int) -> Int {
        -(-self).floorDivided(by: divisor)
    }

    /// The remainder in `0..<divisor`, also for negative numbers.
    @inlinable package func modulo(_ divisor: Int) -> Int {
        let remainder = self % divisor
        return remainder < 0 ? remainder + divisor : remainder
    }

    /// The number limited to `-limit...limit`, so that arithmetic on a caller's value cannot overflow.
    @inlinable package func limited(to limit: Int) -> Int {
        Swift.min(Swift.max(self, -limit), limit)
    }

    /// The whole number at or below `value`, limited to `-limit...limit`. Not-a-number is 0.
    package init(flooring value: Double, limit: Int) {
        self = value.isNaN ? 0 : Int(value.rounded(.down).clamped(to: -Double(limit)...Double(limit)))
    }

    /// Reads nothing but ASCII digits, at most 18 of them.
    package init?(digits: some Collection<UInt8>) {
        guard (1...18).contains(digits.count), digits.allSatisfy(\.isDigit) else { return nil }
        self = digits.reduce(0) { $0 * 10 + Int($1 - 48) }
    }

    /// The digits, with zeros in front up to `width`.
    package func padded(to width: Int) -> String {
        let digits = String(magnitude)
        let missing = width - digits.utf8.count
        let padded = missing > 0 ? String(repeating: "0", count: missing) + digits : digits
        return self < 0 ? "-" + padded : padded
    }

    /// The hexadecimal digits of a number that is not negative, with zeros in front up to `width`.
    package func hex(paddedTo width: Int, uppercase: Bool = false) -> String {
        let digits = String(self, radix: 16, uppercase: uppercase)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }

    /// "12,345".
    package var grouped: String {
        magnitude < 1000 ? String(self) : (self / 1000).grouped + "," + abs(self % 1000).padded(to: 3)
    }

    /// "1 event", "2 events".
    package func counted(_ noun: String) -> String {
        "\(grouped) \(noun.pluralized(for: self))"
    }
}

extension String {
    /// An English noun whose plural ends in s, in the form for `count` things.
    package func pluralized(for count: Int) -> String {
        guard count != 1 else { return self }
        return self + "s"
    }
}

extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension RandomAccessCollection {
    /// The first index whose element passes `test`, where all that fail stand before all that pass.
    @inlinable package func partitionPoint(where test: (Element) -> Bool) -> Index {
        var (low, high) = (startIndex, endIndex)
        while low < high {
            let middle = index(low, offsetBy: distance(from: low, to: high) / 2)
            if test(self[middle]) { high = middle } else { low = index(after: middle) }
        }
        return low
    }
}
