import CalPickers
import Testing

struct DigitTests {
    @Test func valuesAndRowsConvertExactly() throws {
        #expect(try DigitFormat.minutesSeconds.rows(for: 683) == [1, 1, 0, 2, 3])
        #expect(try DigitFormat.minutesSeconds.value(ofRows: [1, 0, 0, 2, 3]) == 623)

        #expect(DigitFormat.decimal.maximum == 999.99)
        #expect(DigitFormat.minutesSeconds.maximum == 3599)
        #expect(DigitFormat.hoursMinutesSeconds.maximum == 359_999)

        for hundredths in stride(from: 0, to: 100_000, by: 97) {
            let value = Double(hundredths) / 100
            #expect(try DigitWheels(.decimal, value: value).value == value)
        }

        let laps = try DigitFormat([.zeroToNine, .colon, .zeroToFive, .zeroToNine, .decimalPoint, .zeroToNine])
        #expect(try DigitWheels(laps, value: 83.4).text == "1:23.4")
        #expect(DigitFormat.minutesSeconds.units == "min:sec")
    }

    @Test(arguments: [3600, -1, 0.5, .nan, .infinity])
    func aValueThatDoesNotFitIsAnError(value: Double) {
        #expect(throws: PickerError.self) { try DigitWheels(.minutesSeconds, value: value) }
    }

    @Test func wrongFormatsAndRowsAreErrors() {
        #expect(throws: PickerError.self) { try DigitFormat([.colon]) }
        #expect(throws: PickerError.self) { try DigitFormat([.zeroToNine, .decimalPoint, .decimalPoint]) }
        #expect(throws: PickerError.self) { try DigitFormat.minutesSeconds.value(ofRows: [6, 0, 0, 0, 0]) }
    }

    @Test func onlyThePersonSendsEvents() throws {
        var picker = try DigitWheels(.minutesSeconds)

        #expect(try picker.setValue(683).sendsEvent == false)
        #expect(picker.step(wheel: 1, forward: false).sendsEvent == true)
        #expect(picker.value == 623)
    }
}
