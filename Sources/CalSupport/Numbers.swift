// On Apple's systems Foundation has `CGRect` and its kin, but their members come from CoreGraphics.
#if canImport(CoreGraphics)
    @_exported import CoreGraphics
#endif

extension Int {
    /// Division that rounds towards minus infinity, as dates before 1970 need.
    @inlinable @inline(__always) package func floorDivided(by divisor: Int) -> Int {
        self < 0 ? (self + 1) / divisor - 1 : self / divisor
    }

    /// Division that rounds towards plus infinity.
    @inlinable package func ceilDivided(by divisor: Int) -> Int {
        -(-self).floorDivided(by: divisor)
    }

    /// The remainder in `0..<divisor`, also for negative numbers.
    @inlinable @inline(__always) package func modulo(_ divisor: Int) -> Int {
        let remainder = self % divisor
        return remainder < 0 ? remainder + divisor : remainder
    }

    /// The number limited to `-limit...limit`, so that arithmetic on a caller's value cannot overflow.
    @inlinable package func limited(to limit: Int) -> Int {
        Swift.min(Swift.max(self, -limit), limit)
    }

    /// The whole number at or below `value`, limited to `-limit...limit`. Not-a-number is 0.
    package init(flooring value: Double, limit: Int) {
        let bound = Double(limit)
        self = value.isNaN ? 0 : Int(value.rounded(.down).clamped(to: -bound...bound))
    }
}

extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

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
        self < 0 ? "-" + String(magnitude).zeroPadded(to: width) : String(self).zeroPadded(to: width)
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
        return numbers.count == fields.count ? numbers : nil
    }
}

extension String {
    fileprivate func zeroPadded(to width: Int) -> String {
        let missing = width - utf8.count
        return missing > 0 ? String(repeating: "0", count: missing) + self : self
    }
}

extension BinaryFloatingPoint {
    /// Where a scroll view at this offset comes to rest, if it is let go at `velocity` points a second.
    package func coasted(at velocity: Self) -> Self {
        // It keeps 99.8% of its speed each millisecond, and so goes as far as in this many seconds at full speed.
        self + velocity * 0.499
    }

    /// The nearest number in `range`. What is not a number counts as the least.
    package func held(to range: ClosedRange<Self>) -> Self {
        isNaN ? range.lowerBound : clamped(to: range)
    }
}
