-- `code` is one of the names in ptyd/lib/error.c.
CREATE FUNCTION app.fail(code text, message text, field text DEFAULT '') RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RAISE USING ERRCODE = 'CT001', MESSAGE = message, HINT = code, COLUMN = field;
END $$;
