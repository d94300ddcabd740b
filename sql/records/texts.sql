-- A printed text, with its value, unit and error as a text field.
select printed, part, null, null from picked
