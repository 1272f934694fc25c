@_exported import CalDates
@_exported import CalDrawing
@_exported import CalEvents
@_exported import CalGrid
@_exported import CalICS
@_exported import CalPickers
@_exported import CalStore
