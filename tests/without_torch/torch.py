raise ModuleNotFoundError("the product must run without torch", name="torch")
