package arcade

func removeBinary() {}
